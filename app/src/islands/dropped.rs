//! Reads dropped or chosen folders into files that carry their path as their name.

use js_sys::{Array, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

pub fn files(list: Option<FileList>) -> Vec<File> {
    list.map_or(Vec::new(), |list| (0..list.length()).filter_map(|index| list.item(index)).collect())
}

pub fn to_list(files: &[File]) -> Result<Option<FileList>, JsValue> {
    let transfer = DataTransfer::new()?;
    files.iter().try_for_each(|file| transfer.items().add_with_file(file).map(drop))?;
    Ok(transfer.files())
}

fn renamed(file: &File, path: &str) -> Result<File, JsValue> {
    File::new_with_blob_sequence(&Array::of1(file), path.trim_start_matches('/'))
}

/// From an `<input webkitdirectory>`, less hidden files.
pub fn from_folder(list: Option<FileList>) -> Result<Vec<File>, JsValue> {
    let path = |file: &File| {
        Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string()).unwrap_or_default()
    };
    files(list).iter().filter(|file| !path(file).contains("/.")).map(|file| renamed(file, &path(file))).collect()
}

/// Must be called during the drop event, after which the browser empties the transfer.
pub fn from_drop(transfer: &DataTransfer) -> impl Future<Output = Result<Vec<File>, JsValue>> + use<> {
    let items = transfer.items();
    let mut entries: Vec<FileSystemEntry> =
        (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?).collect();
    let plain = files(transfer.files());
    async move {
        if !entries.iter().any(FileSystemEntry::is_directory) {
            return Ok(plain);
        }
        let mut found = Vec::new();
        while let Some(entry) = entries.pop() {
            if entry.is_file() {
                let read = Promise::new(&mut |done, failed| {
                    entry.unchecked_ref::<FileSystemFileEntry>().file_with_callback_and_callback(&done, &failed)
                });
                found.push(renamed(JsFuture::from(read).await?.unchecked_ref(), &entry.full_path())?);
                continue;
            }
            // A reader gives a folder in batches, and then an empty one.
            let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
            loop {
                let read = Promise::new(&mut |done, failed| {
                    drop(reader.read_entries_with_callback_and_callback(&done, &failed))
                });
                let batch: Array = JsFuture::from(read).await?.unchecked_into();
                if batch.length() == 0 {
                    break;
                }
                entries.extend(
                    batch
                        .iter()
                        .map(JsCast::unchecked_into::<FileSystemEntry>)
                        .filter(|entry| !entry.name().starts_with('.')),
                );
            }
        }
        Ok(found)
    }
}
