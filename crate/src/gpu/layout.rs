//! Ties Rust records to the WGSL structs that they mirror.

/// Declares records that the GPU reads, and a test that each is laid out as the struct of the same name in `$shader`.
macro_rules! records {
    (
        in $shader:literal;
        $( $(#[$about:meta])* $name:ident { $( $(#[$help:meta])* $field:ident: $type:ty, )+ } )+
    ) => {
        $(
            $(#[$about])*
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
            pub struct $name { $( $(#[$help])* pub $field: $type, )+ }
        )+

        #[test]
        fn records_are_laid_out_as_in_the_shader() {
            $( $crate::gpu::assert_layout(
                include_str!(concat!(env!("OUT_DIR"), "/", $shader, ".wgsl")),
                stringify!($name),
                size_of::<$name>(),
                &[$( (stringify!($field), std::mem::offset_of!($name, $field)) ),+],
            ); )+
        }
    };
}

/// Fields named `padding…` fill gaps that WGSL leaves unnamed.
#[cfg(test)]
pub fn assert_layout(source: &str, name: &str, size: usize, fields: &[(&str, usize)]) {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let found = module.types.iter().find(|(_, candidate)| candidate.name.as_deref() == Some(name));
    let Some((_, naga::Type { inner: naga::TypeInner::Struct { members, span }, .. })) = found else {
        panic!("the shader has no struct {name}")
    };
    let in_wgsl: Vec<_> =
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
    let in_rust: Vec<_> = fields.iter().copied().filter(|(field, _)| !field.starts_with("padding")).collect();
    assert_eq!((in_rust, size), (in_wgsl, *span as usize), "{name}");
}
