//! The text of the shaders, in the volumes of `build/pack.rs`. The engine's wasm holds the first, and a page fetches each
//! of the others with the first scene that needs it.

use crate::scene::Scene;
use std::borrow::Cow;
use std::cell::OnceCell;

pub const VOLUMES: [&str; 4] = ["sea", "land", "bodies", "scattering"];

/// For each of the `VOLUMES`.
pub type Needs = [bool; VOLUMES.len()];

macro_rules! built_in {
    ($name:literal) => {
        OnceCell::from(Cow::from(include_str!(concat!(env!("OUT_DIR"), "/volumes/", $name, ".wgsl"))))
    };
}

thread_local! {
    #[cfg(target_arch = "wasm32")]
    static TEXTS: [OnceCell<Cow<'static, str>>; VOLUMES.len()] =
        [built_in!("sea"), OnceCell::new(), OnceCell::new(), OnceCell::new()];
    #[cfg(not(target_arch = "wasm32"))]
    static TEXTS: [OnceCell<Cow<'static, str>>; VOLUMES.len()] =
        [built_in!("sea"), built_in!("land"), built_in!("bodies"), built_in!("scattering")];
}

/// A debug build fails if an engine uses a shader beyond these.
pub fn needs_of(scene: &Scene) -> Needs {
    let has_land = scene.terrain.is_some() || scene.water.iter().any(|water| water.is_river());
    let has_objects = !scene.objects.is_empty();
    [true, has_land, has_objects, has_land || has_objects]
}

/// The volumes that a scene needs and that have not been supplied.
pub fn lacking(scene: &Scene) -> Vec<&'static str> {
    let needs = needs_of(scene);
    let is_lacking = |&volume: &usize| needs[volume] && TEXTS.with(|texts| texts[volume].get().is_none());
    (0..VOLUMES.len()).filter(is_lacking).map(|volume| VOLUMES[volume]).collect()
}

/// `None` if there is no such volume.
pub fn supply(name: &str, text: String) -> Option<()> {
    let volume = VOLUMES.iter().position(|known| *known == name)?;
    TEXTS.with(|texts| _ = texts[volume].set(text.into()));
    Some(())
}

/// Gives `take` the declarations whose bits are set in `choice`.
pub(super) fn choose(volume: usize, choice: &[u8], take: &mut dyn FnMut(&str)) {
    if choice.is_empty() {
        return;
    }
    TEXTS.with(|texts| {
        let text = texts[volume].get().expect("the page has supplied it");
        let declarations = text.split('\0').take(8 * choice.len()).enumerate();
        declarations.filter(|(index, _)| choice[index / 8] >> (index % 8) & 1 == 1).for_each(|(_, text)| take(text));
    });
}
