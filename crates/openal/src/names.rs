//! The numbers by which a game knows its objects.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::error::{Error, Result, require};

/// Objects of one kind. Names start at 1, and the lowest free one is given out first, as in OpenAL
/// Soft: some games use them as indices.
pub struct Names<T> {
    objects: Vec<Option<T>>,
    free: BinaryHeap<Reverse<u32>>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { objects: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> Names<T> {
    /// Fails unless `count` more would be at most `limit` in all.
    pub fn make_room(&self, count: usize, limit: usize) -> Result {
        require(self.objects.len() - self.free.len() + count <= limit, Error::OutOfMemory)
    }

    pub fn add(&mut self, object: T) -> u32 {
        let name = self.free.pop().map(|Reverse(name)| name).unwrap_or_else(|| {
            self.objects.push(None);
            self.objects.len() as u32
        });
        self.objects[index(name)] = Some(object);
        name
    }

    pub fn remove(&mut self, name: u32) -> Option<T> {
        let object = self.objects.get_mut(index(name))?.take()?;
        self.free.push(Reverse(name));
        Some(object)
    }

    pub fn get(&self, name: u32) -> Result<&T> {
        self.objects.get(index(name)).and_then(Option::as_ref).ok_or(Error::Name)
    }

    pub fn get_mut(&mut self, name: u32) -> Result<&mut T> {
        self.objects.get_mut(index(name)).and_then(Option::as_mut).ok_or(Error::Name)
    }

    /// For a place where 0 stands for no object.
    pub fn optional(&self, name: u32) -> Result<Option<&T>> {
        (name != 0).then(|| self.get(name)).transpose()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (1..).zip(&self.objects).filter_map(|(name, object)| Some((name, object.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        (1..).zip(&mut self.objects).filter_map(|(name, object)| Some((name, object.as_mut()?)))
    }
}

fn index(name: u32) -> usize {
    name.wrapping_sub(1) as usize
}
