use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use responses::Ids;
use serde_json::json;

fn arrange(file: impl AsRef<[u8]>) -> Result<(Vec<Option<String>>, String), String> {
    let (texts, receipt) = Ids::new(["a", "b", "c"]).arrange(responses::read(file.as_ref())?)?;
    Ok((texts, receipt.describe().join(" ")))
}

#[test]
fn every_format_gives_the_same_responses() {
    let reply =
        |id, status, body| json!({"custom_id": id, "response": {"status_code": status, "body": body}, "error": null});
    let message = json!({"type": "message", "content": [{"type": "output_text", "text": "Sí, ya"}]});
    let batch = [
        reply("b", 200, json!({"choices": [{"message": {"content": "86"}}]})),
        reply("a", 200, json!({"output": [{"type": "reasoning"}, message]})),
        reply("c", 429, json!({"error": {"message": "slow down"}})),
        json!({"custom_id": "c", "response": null, "error": {"code": "batch_expired"}}),
    ];
    for file in [
        "item_id,output_text\na,\"Sí, ya\"\nb,86\nc,[ERROR] timeout\n",
        "\u{feff}Responses\r\n\r\nItem_ID;Output_Text\r\n A ;Sí, ya\r\n;\r\nb;86\r\n",
        "\u{feff}{\"item_id\": \"a\", \"output_text\": \"Sí, ya\"}\r\n\r\n{\"item_id\": \"b\", \"output_text\": 86}",
        r#"[{"item_id": "a", "output_text": "Sí, ya"}, {"item_id": "b", "output_text": "86"}]"#,
        &batch.map(|line| format!("{line}\n")).concat(),
    ] {
        assert_eq!(arrange(file).unwrap().0, [Some("Sí, ya".into()), Some("86".into()), None], "{file}");
    }
}

#[test]
fn what_is_wrong_is_named() {
    assert_eq!(
        arrange("item_id,output_text\na,x\na,x\nz,x\n").unwrap().1,
        "1 of 3 prompts have a response. The rest count as failed. Unknown ids, which are left out: z. \
         Repeated ids, which count once: a."
    );
    for (file, cause) in [
        ("item_id,output_text\na,x\na,y\n", "different responses, so keep one of each: a"),
        ("item_id,output_text\nz,x\n", "unknown ids: z"),
        ("item_id,prompt\na,x\n", "output_text"),
        ("{\"item_id\": \"a\", \"output_text\": \"x\"}\n{\"item_id\": ", "line 2"),
        (r#"{"custom_id": "a", "body": {}}"#, "send the batch's output file"),
    ] {
        assert!(arrange(file).unwrap_err().contains(cause), "{file}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn a_response_survives_both_formats(text in "[a-z是ñ][a-z是ñ,;|\"\n\t ]{0,30}[a-z]") {
        let json = json!({"item_id": "b", "output_text": text}).to_string().into_bytes();
        for file in [json, table::write(["item_id", "output_text"], [["b", &text]])] {
            prop_assert_eq!(&arrange(file).unwrap().0[1], &Some(text.clone()));
        }
    }
}
