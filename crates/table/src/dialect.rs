use std::io::Read;

const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];
const SAMPLE_ROWS: usize = 200;

pub(crate) struct Dialect {
    pub separator: u8,
    /// Non-empty records above the header.
    pub titles: usize,
}

pub(crate) fn reader<R: Read>(separator: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(source)
}

impl Dialect {
    /// The separator under which the greatest share of rows is as wide as a header.
    /// Decimal commas lose, since the header has none; so does a table inside a quoted cell.
    pub fn of(sample: &[u8]) -> Self {
        let best =
            SEPARATORS.into_iter().filter_map(|separator| Self::fit(sample, separator)).max_by_key(|(fit, _)| *fit);
        best.map_or(Self { separator: b',', titles: 0 }, |(_, dialect)| dialect)
    }

    fn fit(sample: &[u8], separator: u8) -> Option<((usize, usize), Self)> {
        let blank = |cell: &[u8]| cell.trim_ascii().is_empty();
        let records = reader(separator, sample).into_byte_records().map_while(Result::ok);
        let records: Vec<_> = records.filter(|record| !blank(record.as_slice())).take(SAMPLE_ROWS).collect();
        let filled = |record: &csv::ByteRecord| record.iter().filter(|cell| !blank(cell)).count();
        let mut fills: Vec<usize> = records.iter().map(filled).collect();
        fills.sort_unstable();
        let usual = *fills.get(fills.len() / 2)?;
        // A title fills one cell, or far fewer than the rows do. pandas leaves the name of an index empty.
        let is_header = |record: &csv::ByteRecord| {
            let unnamed_index = usize::from(blank(&record[0]) && record.len() == 2);
            filled(record) + unnamed_index > (usual / 2).max(1)
        };
        let titles = records.iter().position(is_header)?;
        let width = records[titles].len();
        let matching = records[titles..].iter().filter(|record| record.len() == width).count();
        Some(((matching * SAMPLE_ROWS * SAMPLE_ROWS / records.len(), width), Self { separator, titles }))
    }
}
