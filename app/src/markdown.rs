use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// HTML from a statement. Its own markup stays text, images are left out, and only web links are kept.
pub fn render(markdown: &str) -> String {
    let mut keeps_link = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::SoftBreak => Some(Event::HardBreak),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            keeps_link = dest_url.starts_with("https://") || dest_url.starts_with("http://");
            keeps_link.then_some(event)
        }
        Event::End(TagEnd::Link) => keeps_link.then_some(event),
        event => Some(event),
    });
    let mut rendered = String::new();
    html::push_html(&mut rendered, events);
    rendered
}

#[test]
fn a_statement_cannot_bring_markup() {
    let rendered =
        render("<script>1</script>\n\n`x` [a](javascript:1) ![b](https://example.org/b.png) [c](https://example.org)");
    assert_eq!(
        rendered,
        "&lt;script&gt;1&lt;/script&gt;\n<p><code>x</code> a b <a href=\"https://example.org\">c</a></p>\n"
    );
}
