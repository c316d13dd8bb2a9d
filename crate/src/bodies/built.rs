//! Builds each shape once, for as long as anyone holds it. Finding a shape's holds can take a tenth of a second.

use crate::scene::{Document, Shape};
use crate::shape::{Build, model_of};
use spindrift_model::Model;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

pub struct Built {
    pub shape: Shape,
    pub model: Option<Arc<Model>>,
    pub build: Rc<Build>,
}

thread_local! {
    /// By the shape's JSON, which keys may have overruled.
    static KNOWN: RefCell<HashMap<String, Weak<Built>>> = RefCell::default();
}

impl Built {
    /// The shape of one of the scene's objects.
    pub fn of(document: &Document, object: usize) -> Rc<Self> {
        let shape = &document.scene().objects[object].shape;
        let key = document.outline()["objects"][object]["shape"].to_string();
        let is_same = |built: &Rc<Self>| {
            let has_model = |mesh| built.model.as_ref().map(Arc::as_ptr) == document.model(mesh).map(Arc::as_ptr);
            built.shape == *shape && if let Shape::Mesh(mesh) = shape { has_model(mesh) } else { true }
        };
        KNOWN.with_borrow(|known| known.get(&key)?.upgrade()).filter(is_same).unwrap_or_else(|| {
            let model = model_of(shape, document);
            let build = Rc::new(Build::of(shape, model.as_deref()));
            let built = Rc::new(Self { shape: shape.clone(), model, build });
            KNOWN.with_borrow_mut(|known| known.insert(key, Rc::downgrade(&built)));
            built
        })
    }

    pub(super) fn forget_unused() {
        KNOWN.with_borrow_mut(|known| known.retain(|_, built| built.strong_count() > 0));
    }
}
