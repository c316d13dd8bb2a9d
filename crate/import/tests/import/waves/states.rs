//! Tables of sea states, under the titles that their sources write.

use serde_json::json;
use spindrift_import::waves::MAX_RECORDS;
use spindrift_import::{Code, Options};

use super::{assert_state, at_station, read};
use crate::{assert_says, import, unsupported};

const TIME: &str = "2021-03-14T15:00Z";

/// Each ends on Hs 2 m and Tp 10 s, from 270°.
#[test]
fn every_source_gives_the_same_sea() {
    for text in [
        // NDBC, in each era.
        "YY MM DD hh WD WSPD GST WVHT DPD APD MWD BAR\n21 03 14 15 90 5 6 2.00 10.00 6.00 270 1012\n\
         21 03 14 16 90 5 6 99.00 99.00 99.00 999 1012",
        "YYYY MM DD hh WD WVHT DPD MWD\n2020 03 14 15 90 1 9 99\nYYYY MM DD hh mm WD WVHT DPD MWD\n\
         2021 03 14 15 00 90 2 10 270",
        "#YY MM DD hh mm WDIR WVHT DPD APD MWD TIDE\n#yr mo dy hr mn degT m sec sec degT ft\n\
         2021 03 14 15 10 90 MM MM MM MM MM\n2021 03 14 15 00 90 2.0 MM 7.775 270 MM",
        "YYYY MM DD hh WD WVHT DPD MWD VIS TIDE\n2021 03 14 15 90 2 10 270 99.0",
        // ERA5, whose tp is rain.
        "valid_time,tp,mwd,mwp,swh,latitude,longitude\n2021-03-14 15:00:00,0.0001,270,9.033,2,45,-5",
        // Copernicus.
        "time,VHM0_WW,VCMX,VHM0,VTM02,VTPK,VMDR_WW,VMDR\n2021-03-14T15:00:00.000Z,1,4,2,6,10,10,270",
        // WIS, WPTO, ERDDAP.
        "time,windDirection,waveHsSwell,waveHs,waveTm1,waveMeanDirection\n20210314150000,10,1,2,8.345,270",
        "time_index,significant_wave_height_0,energy_period_0,mean_wave_direction_0\n\
         2021-03-14 15:00:00+00:00,2,9.033,270",
        "station,time,wd,wvht,dpd,mwd\n,UTC,degrees_true,m,s,degrees_true\n41010,2021-03-14T15:00:00Z,9,2,10,270\n\
         41010,2021-03-14T16:00:00Z,9,NaN,NaN,NaN",
        // CDIP, Cefas, the Channel Coastal Observatory, Queensland.
        "<pre>\nYEAR MO DY HR MN Hs Tp Dp Depth Ta Pres Wspd\nUTC m sec deg m sec mB m/s\n2021 03 14 15 00 2 10 270 7.1",
        "Date/Time (GMT),Significant wave height (m),Average (zero crossing) wave period (s),Dominant (peak) wave \
         period (s),Dominant (peak) wave direction (°)\n14/03/2021 15:00,2,6,10,270",
        "Date/Time (GMT)\tFlag\tHs (Hm0)(m)\tHmax (m)\tTp (s)\tDirp (degrees)\n14-Mar-2021 15:00:00\t0\t2\t3\t10\t270",
        "Wave data\nDate/Time (AEST),Hs (m),Hmax,Tz,Tp,Peak Direction,SST\n15/03/2021 1:00,2,3,6,10,270,25\n\
         15/03/2021 1:30,-99.9,-99.9,-99.9,-99.9,-99.9,-99.9",
        // Open-Meteo.
        "latitude,longitude,utc_offset_seconds,timezone\n45,-5,3600,Europe/Paris\n\n\
         time,wave_height (ft),wave_direction (°),wave_period (s)\n2021-03-14T16:00,6.56,270,10\n\n\
         time,wave_height_max (ft)\n2021-03-15,20",
        // As typed.
        "Date;Time;Wave height (cm);Period;Direction\n14.03.2021;15:00;200,0;10;W",
        "date time height period direction\n3/14/21 3:00 PM 2 10 270°",
        "Hs,T (s),Dir,time\n2,10,270,2021031415",
        "Time,Hs,Tp,wave direction (toward)\n1615734000,2,10,90",
        "Date,Hs,Tp,Dir (rad)\n44269.625,2,10,4.712",
        ",hs,fp,dir\n2021-03-14T10:00-05:00,2,0.1,270",
        "time (hours since 2021-03-14 00:00),Hs,Tp,Dp\n15,2,10,-90",
        "time,swell height,swell period,swell direction,wind wave height,wind wave period\n\
         \"March 14, 2021 15:00\",1.6,10,270,1.2,5",
    ] {
        println!("{text}");
        let (json, found) = read("waves.txt", text, Options::default());
        assert_state(found, 2.0, 10.0, Some(270.0));
        assert_eq!(json["record"], TIME);
    }
}

#[test]
fn json_is_read_in_each_shape() {
    let time = "2021-03-14T15:00";
    for value in [
        json!({ "latitude": 45, "longitude": -5, "utc_offset_seconds": -3600, "hourly_units": { "wave_height": "ft" },
                "current": { "time": "2021-03-14T13:00", "wave_height": 1 },
                "hourly": { "time": ["2021-03-14T14:00", time], "wave_height": [6.56, null],
                            "wave_period": [10, null], "wave_direction": [270, null] } }),
        json!({ "current": { "time": 1_615_734_000, "wave_height": 2, "wave_period": 10, "wave_direction": 270 } }),
        json!({ "daily": { "time": [time], "wave_height_max": [2], "wave_period_max": [10],
                           "wave_direction_dominant": [270] } }),
        json!({ "data": { "waves": [{ "significantWaveHeight": 2, "peakPeriod": 10, "meanPeriod": 6,
                "peakDirectionalSpread": 20, "meanDirection": 270, "timestamp": time }] } }),
        json!({ "table": { "columnNames": ["time", "Hs", "Tp", "Dp"], "columnUnits": ["UTC", "cm", "s", null],
                           "rows": [[time, 200, 10, 270]] } }),
        json!([{ "time": time, "waveHeight": { "noaa": 2 }, "wavePeriod": { "noaa": 10 }, "waveDirection": 270 }]),
    ] {
        println!("{value}");
        let (json, found) = read("marine.json", value.to_string().replace("null", "NaN"), Options::default());
        assert_state(found, 2.0, 10.0, Some(270.0));
        assert_eq!(json["record"], TIME);
    }
}

#[test]
fn a_series_lists_its_records_and_its_stations() {
    let text = "time,lat,lon,swh,pp1d,mwd\n2021-03-14 12:00,1,1,,,\n2021-03-14 12:00,2,1,1,8,10\n\
                2021-03-14 12:00,3,1,3,12,30\n2021-03-14 15:00,2,1,2,10,20\n2021-03-14 15:00,3,1,4,14,40";
    let json = read("era5.csv", text, Options::default()).0;
    assert_eq!(json["sea"], json!([{ "height": 2.0, "period": 10.0, "direction": 20.0 }]));
    assert_eq!((&json["station"], &json["stations"]), (&json!("2, 1"), &json!(["2, 1", "3, 1"])));
    assert_eq!(
        json["records"][0],
        json!({ "time": "2021-03-14T12:00Z", "height": 1.0, "period": 8.0, "direction": 10.0 })
    );
    let earlier = read("era5.csv", text, Options { record: Some(0), ..at_station("3, 1") }).1;
    assert_state(earlier, 3.0, 12.0, Some(30.0));
}

#[test]
fn the_order_of_day_and_month_comes_from_all_the_dates() {
    for (dates, newest, has_doubt) in [
        (["01/02/2021", "13/02/2021"], "2021-02-13T00:00Z", false),
        (["02/01/2021", "02/13/2021"], "2021-02-13T00:00Z", false),
        (["02/01/2021", "02/02/2021"], "2021-02-02T00:00Z", true),
    ] {
        let json = read("sea.csv", format!("date,Hs\n{},1\n{},1", dates[0], dates[1]), Options::default()).0;
        assert_eq!((&json["record"], json["notes"].to_string().contains("first")), (&json!(newest), has_doubt));
    }
}

#[test]
fn a_spike_is_passed_over_but_a_wrong_unit_is_refused() {
    let table = |heights: &[u32]| {
        let row = |(hour, height): (usize, &u32)| format!("2021-03-14 {hour}:00,{height},10\n");
        format!("time,Hs,Tp\n{}", heights.iter().enumerate().map(row).collect::<String>())
    };
    let (json, found) = read("sea.csv", table(&[1, 2, 45]), Options::default());
    assert_state(found, 2.0, 10.0, None);
    assert_says(&json["notes"].to_string(), &["Passed over 1 record", "Hs 45.0 m"]);
    assert_says(&unsupported(&[("sea.csv", table(&[120, 80, 15]))]), &["cannot exist", "Hs (cm)"]);
    assert_says(&unsupported(&[("sea.csv", "time,Hs,Tp\n2021-03-14,1,5,9,5")]), &["line 2", "semicolons"]);
}

#[test]
fn a_long_series_keeps_its_peak_and_has_a_limit() {
    let table = |count: usize| {
        let row = |index: usize| format!("{}\t{}\n", 1_000_000_000 + 60 * index, if index == 77_777 { 9 } else { 1 });
        format!("epoch\tHs\n{}", (0..count).map(row).collect::<String>())
    };
    let json = read("sea.csv", table(130_000), Options::default()).0;
    let records = json["records"].as_array().unwrap();
    assert!(records.len() <= 60_003 && records.iter().any(|record| record["height"] == 9.0));
    assert_eq!(records.last().unwrap()["time"], json["record"]);
    assert_eq!(import(&[("sea.csv", table(MAX_RECORDS + 1))]).unwrap_err().code, Code::Limit);
    let long = format!("{{\"wave_height\":[{}1]}}", "1,".repeat(17 << 20));
    assert_eq!(import(&[("marine.json", long)]).unwrap_err().code, Code::Limit);
}
