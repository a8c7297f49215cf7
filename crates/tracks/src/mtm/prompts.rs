//! The files that members download.

use api::mtm::Prompt;
use serde_json::json;

pub fn to_csv(prompts: &[Prompt]) -> Vec<u8> {
    let header =
        ["item_id", "core_id", "family", "instruction_language", "content_language", "response_language", "prompt"];
    let row = |Prompt { item_id, core_id, family, triplet, prompt }: &Prompt| {
        let languages = [triplet.instruction, triplet.content, triplet.response].map(|language| language.code());
        [item_id, core_id, &family.to_string(), languages[0], languages[1], languages[2], prompt].map(table::inert)
    };
    table::write(header, prompts.iter().map(row))
}

/// With a model, as the requests of an OpenAI batch.
pub fn to_json_lines(prompts: &[Prompt], model: Option<&str>) -> Vec<u8> {
    let line = |own: &Prompt| match model {
        None => json!(own),
        Some(model) => {
            let body = json!({"model": model, "messages": [{"role": "user", "content": own.prompt}], "temperature": 0});
            json!({"custom_id": own.item_id, "method": "POST", "url": "/v1/chat/completions", "body": body})
        }
    };
    prompts.iter().map(|prompt| format!("{}\n", line(prompt))).collect::<String>().into()
}
