//! Parameters as a tree that code can walk without knowing their types: to look one up, to compare two, or to export them.

use super::{Dirty, Named, Table, json_name, pointer};

pub trait Reflect {
    fn node(&self) -> Node<'_>;

    fn list(items: &[Self]) -> Node<'_>
    where
        Self: Sized,
    {
        Node::List(items.iter().map(|item| item as &dyn Reflect).collect())
    }
}

pub enum Node<'a> {
    Unset,
    Flag(bool),
    Number(f64),
    Text(&'a str),
    /// Apart from other lists, since a grid has millions.
    Numbers(&'a [f64]),
    List(Vec<&'a dyn Reflect>),
    Object(Vec<Member<'a>>),
}

pub struct Member<'a> {
    name: Name<'a>,
    dirty: Dirty,
    pub value: &'a dyn Reflect,
}

#[derive(PartialEq)]
enum Name<'a> {
    /// As Rust spells it.
    Field(&'a str),
    /// By the scene's author.
    Chosen(&'a str),
}

impl Member<'_> {
    /// As JSON spells it.
    pub fn key(&self) -> String {
        match self.name {
            Name::Field(field) => json_name(field).collect(),
            Name::Chosen(name) => name.into(),
        }
    }
}

impl<'a> Node<'a> {
    #[inline(never)]
    pub fn of_fields(Table { names, dirty, .. }: &Table, values: &[&'a dyn Reflect]) -> Self {
        let member =
            |index: usize| Member { name: Name::Field(names[index]), dirty: dirty[index], value: values[index] };
        Self::Object((0..names.len()).map(member).collect())
    }

    /// The same object as a variant of a union.
    pub fn tagged(mut self, tag: &'a str, variant: &'a dyn Reflect) -> Self {
        if let Self::Object(members) = &mut self {
            members.insert(0, Member { name: Name::Field(tag), dirty: Dirty::ALL, value: variant });
        }
        self
    }

    /// What `keys` lead to, and what a change there dirties. A place that is absent is unset, and has the flags of the
    /// nearest that is there.
    pub fn at(self, keys: &[String]) -> (Self, Dirty) {
        keys.iter().fold((self, Dirty::ALL), |(node, dirty), key| match node.child(key) {
            Some((child, own)) => (child, dirty.intersection(own)),
            None => (Self::Unset, dirty),
        })
    }

    fn child(&self, key: &str) -> Option<(Self, Dirty)> {
        let index = |length| pointer::index(key, length).filter(|&index| index < length);
        match self {
            Self::Numbers(numbers) => Some((Self::Number(numbers[index(numbers.len())?]), Dirty::ALL)),
            Self::List(items) => Some((items[index(items.len())?].node(), Dirty::ALL)),
            Self::Object(members) => {
                members.iter().find(|member| member.key() == key).map(|member| (member.value.node(), member.dirty))
            }
            _ => None,
        }
    }

    /// Whether a parameter that has one of `flags` differs. The others are not looked at.
    pub fn differs(&self, other: &Node, flags: Dirty) -> bool {
        match (self, other) {
            (Self::Unset, Node::Unset) => false,
            (Self::Flag(a), Node::Flag(b)) => a != b,
            (Self::Number(a), Node::Number(b)) => a != b,
            (Self::Text(a), Node::Text(b)) => a != b,
            (Self::Numbers(a), Node::Numbers(b)) => a != b,
            (Self::List(a), Node::List(b)) if a.len() == b.len() => {
                a.iter().zip(b).any(|(a, b)| a.node().differs(&b.node(), flags))
            }
            (Self::Object(a), Node::Object(b)) if a.len() == b.len() => a.iter().zip(b).any(|(a, b)| {
                let own = flags.intersection(a.dirty);
                a.name != b.name || (own != Dirty::NOTHING && a.value.node().differs(&b.value.node(), own))
            }),
            _ => true,
        }
    }
}

impl Reflect for f64 {
    fn node(&self) -> Node<'_> {
        Node::Number(*self)
    }

    fn list(items: &[Self]) -> Node<'_> {
        Node::Numbers(items)
    }
}

impl Reflect for u32 {
    fn node(&self) -> Node<'_> {
        Node::Number(f64::from(*self))
    }
}

impl Reflect for bool {
    fn node(&self) -> Node<'_> {
        Node::Flag(*self)
    }
}

impl Reflect for &str {
    fn node(&self) -> Node<'_> {
        Node::Text(self)
    }
}

impl Reflect for String {
    fn node(&self) -> Node<'_> {
        Node::Text(self)
    }
}

impl<T: Reflect> Reflect for Option<T> {
    fn node(&self) -> Node<'_> {
        self.as_ref().map_or(Node::Unset, T::node)
    }
}

impl<const N: usize> Reflect for [f64; N] {
    fn node(&self) -> Node<'_> {
        Node::Numbers(self)
    }
}

impl<T: Reflect> Reflect for Vec<T> {
    fn node(&self) -> Node<'_> {
        T::list(self)
    }
}

impl<T: Reflect> Reflect for Named<T> {
    fn node(&self) -> Node<'_> {
        let members = self.0.iter().map(|(name, value)| Member { name: Name::Chosen(name), dirty: Dirty::ALL, value });
        Node::Object(members.collect())
    }
}
