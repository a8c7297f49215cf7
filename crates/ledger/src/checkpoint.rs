//! Signed tree heads: c2sp.org/tlog-checkpoint inside c2sp.org/signed-note.

use ed25519_dalek::{Signer as _, SigningKey};
use signed_note::{Note, NoteError, Signature, StandardVerifier, VerifierList, key_id, new_ed25519_verifier_key};
use tlog_tiles::{Checkpoint, Hash};

const ED25519: u8 = 1;

pub struct Signer {
    secret: SigningKey,
    origin: String,
}

impl Signer {
    pub fn new(seed: &[u8; 32]) -> Self {
        let secret = SigningKey::from_bytes(seed);
        // A site's address may change, and its log's name may not.
        Self { origin: format!("sealbench/{}", hex::encode(&secret.verifying_key().as_bytes()[..8])), secret }
    }

    pub fn key(&self) -> String {
        new_ed25519_verifier_key(&self.origin, &self.secret.verifying_key())
    }

    pub fn checkpoint(&self, size: u64, root: Hash) -> String {
        let text = format!("{}\n{size}\n{root}\n", self.origin);
        let id = key_id(&self.origin, &[&[ED25519], &self.secret.verifying_key().as_bytes()[..]].concat());
        let signature = Signature::new(self.origin.clone(), id, self.secret.sign(text.as_bytes()).to_vec());
        let note = Note::new(text.as_bytes(), &[signature.expect("the origin is a valid name")]).expect("plain text");
        String::from_utf8_lossy(&note.to_bytes()).into()
    }
}

/// The size and root that `key` has signed.
pub(crate) fn verify(key: &str, note: &str) -> Result<(u64, Hash), String> {
    let key = crate::as_written(key);
    let verifier = StandardVerifier::new(key.trim()).map_err(|_| "the key is not a verifier key, NAME+ID+KEY")?;
    let malformed = "the checkpoint is malformed";
    let note = Note::from_bytes(note.as_bytes()).map_err(|_| malformed)?;
    note.verify(&VerifierList::new(vec![Box::new(verifier)])).map_err(|error| match error {
        NoteError::UnverifiedNote => "the checkpoint is not signed by this key; it may be another site's",
        _ => "the checkpoint's signature is wrong",
    })?;
    let checkpoint = Checkpoint::from_reader(&mut note.text(), false).map_err(|_| malformed)?;
    Ok((checkpoint.size(), *checkpoint.hash()))
}
