use api::forecasts::{NewForecast, Outcome};
use api::log::{Entry, Event, Head, Statement};
use aws_lc_rs::signature::{ED25519, UnparsedPublicKey};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ct_merkle::mem_backed_tree::MemoryBackedTree;
use ledger::tree::Tree;
use ledger::{Audit, Included, Signer, verify_receipt};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sha2::{Digest, Sha256};

const SEED: [u8; 32] = [7; 32];

struct Log {
    entries: Vec<Entry>,
    tree: Tree,
    head: Head,
}

/// A letter an event on one idea: a digit is a forecast, `c` a close and `o` an outcome.
fn log(events: &str) -> Log {
    let (mut entries, mut tree, signer) = (Vec::new(), Tree::default(), Signer::new(&SEED));
    for (index, letter) in (0..).zip(events.chars()) {
        let event = match letter.to_digit(10) {
            Some(value) => Event::Forecast {
                forecast: NewForecast { value: value.into(), ..NewForecast::default() },
                after_own_run: false,
            },
            None if letter == 'c' => Event::Close { graded_before: false },
            None => Event::Outcome(Outcome { value: Some(1.0), scores: Vec::new(), note: None }),
        };
        let statement =
            Statement { salt: index.to_string(), time: 0, by: None, by_host: true, study: None, idea: Some(0), event };
        let json = serde_json::to_string(&statement).unwrap();
        let leaf = ledger::leaf(&statement, &json, false);
        tree.stored.insert(index, tree.append(index, &leaf).unwrap());
        entries.push(Entry { index: index as i64, leaf, statement: Some(json) });
    }
    let size = entries.len() as u64;
    let head =
        Head { key: signer.key(), size: size as i64, checkpoint: signer.checkpoint(size, tree.root(size).unwrap()) };
    Log { entries, tree, head }
}

impl Log {
    fn receipt(&self, indexes: &[u64]) -> String {
        let included = |&index: &u64| {
            let Entry { leaf, statement, .. } = self.entries[index as usize].clone();
            let proof =
                self.tree.prove(index, self.head.size as u64).unwrap().iter().map(ToString::to_string).collect();
            Included { index, leaf, statement: statement.unwrap(), proof }
        };
        ledger::receipt(&Vec::from_iter(indexes.iter().map(included)), &self.head.checkpoint)
    }

    fn audit(&self, kept: Option<&str>) -> Result<u64, String> {
        let mut audit = Audit::new(&self.head.key, &self.head, kept)?;
        self.entries.iter().try_for_each(|entry| audit.add(entry))?;
        Ok(audit.finish()?.entries)
    }
}

#[test]
fn a_receipt_proves_order_under_one_key_and_survives_no_changed_byte() {
    let (sound, late) = (log("12co"), log("c1o"));
    let (receipt, key) = (sound.receipt(&[1, 2, 3]), &sound.head.key);
    assert_eq!(verify_receipt(key, &receipt).unwrap().precedes_outcome, Some(true));
    assert_eq!(verify_receipt(key, &sound.receipt(&[1])).unwrap().precedes_outcome, None);
    assert!(verify_receipt(key, &format!("\u{feff}{}\r\n", receipt.replace('\n', "\r\n"))).is_ok());
    assert!(verify_receipt(&Signer::new(&[8; 32]).key(), &receipt).unwrap_err().contains("another site's"));
    assert!(verify_receipt(key, &late.receipt(&[1, 0, 2])).unwrap_err().contains("after its idea had closed"));
    for (at, letter) in receipt.char_indices() {
        let changed = format!(
            "{}{}{}",
            &receipt[..at],
            if letter == 'A' { 'B' } else { 'A' },
            &receipt[at + letter.len_utf8()..]
        );
        assert!(verify_receipt(key, &changed).is_err(), "byte {at}");
    }
}

#[test]
fn an_audit_catches_edits_rollbacks_rewrites_and_late_forecasts() {
    let (earlier, mut now) = (log("123"), log("1234co"));
    for kept in [&earlier.head.checkpoint, &earlier.receipt(&[0]), &log("").head.checkpoint] {
        assert_eq!(now.audit(Some(kept)), Ok(6));
    }
    let fault = |log: &Log, kept: Option<&str>| log.audit(kept).unwrap_err();
    assert!(fault(&earlier, Some(&now.head.checkpoint)).contains("rolled back"));
    assert!(fault(&log("1934co"), Some(&earlier.head.checkpoint)).contains("rewritten"));
    let mut late = log("1c2");
    late.entries[2].statement = None;
    assert!(fault(&late, None).contains("entry 2 is a forecast after idea 0 had closed"));
    now.entries[1].statement = log("19").entries[1].statement.clone();
    assert!(fault(&now, None).contains("entry 1 is not the statement that was sealed"));
    now.entries[1] = log("19").entries[1].clone();
    assert!(fault(&now, None).contains("not those that the log's checkpoint signs"));
    now.entries.remove(1);
    assert!(fault(&now, None).contains("entry 1 is missing"));
}

#[test]
fn another_ed25519_verifies_the_checkpoint() {
    let Head { key, checkpoint, .. } = log("1").head;
    let ([name, id, key], (text, line)) =
        (Vec::from_iter(key.splitn(3, '+')).try_into().unwrap(), checkpoint.split_once("\n\n").unwrap());
    let signature = line.strip_prefix(&format!("— {name} ")).unwrap().trim_end();
    let [key, signature] = [key, signature].map(|text: &str| BASE64_STANDARD.decode(text).unwrap());
    assert_eq!(
        [hex::encode(&signature[..4]), hex::encode(&Sha256::digest([name.as_bytes(), b"\n", &key].concat())[..4])],
        [id; 2]
    );
    UnparsedPublicKey::new(&ED25519, &key[1..]).verify(format!("{text}\n").as_bytes(), &signature[4..]).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn roots_and_proofs_are_those_of_another_rfc_6962_tree(events in "[0-9]{1,70}", pick: prop::sample::Index) {
        let (own, mut other) = (log(&events), MemoryBackedTree::<Sha256, String>::new());
        own.entries.iter().for_each(|entry| other.push(entry.leaf.clone()));
        let (index, size) = (pick.index(events.len()), events.len() as u64);
        prop_assert_eq!(own.tree.root(size).unwrap().0.to_vec(), other.root().as_bytes().to_vec());
        let proof = Vec::from_iter(own.tree.prove(index as u64, size).unwrap().iter().flat_map(|hash| hash.0));
        prop_assert_eq!(proof, other.prove_inclusion(index).as_bytes().to_vec());
        prop_assert_eq!(own.audit(None), Ok(size));
    }

    #[test]
    fn reads_are_logarithmic_at_a_million_entries(size in prop_oneof![Just((1u64 << 20) - 1), 1_000_000..1u64 << 20], index in 0..1_000_000u64) {
        let tree = Tree::default();
        let lacking = [tree.attempt(|tree| tree.append(size, "").map(drop)), tree.attempt(|tree| tree.root(size).map(drop)), tree.attempt(|tree| tree.prove(index, size).map(drop))];
        let [append, root, proof] = lacking.map(|attempt| attempt.unwrap().err().unwrap_or_default().len());
        prop_assert!(append <= 20 && (1..=20).contains(&root) && (1..=40).contains(&proof));
    }
}
