use proptest::collection::vec;
use proptest::prelude::*;
use table::{Error, Index, JoinError, NumberError, Table};

fn read(text: &str) -> Table {
    Table::read(text.as_bytes()).unwrap()
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}id\tp\r\n1\t0.5\r\n2\t1250\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        "id,p\n1,0.5\n2,1250",
        "\u{feff}ID, P\r\n1, 0.5\r\n2, 1250\r\n",
        "id;p\n1;0,5\n2;1.250\n",
        "sep=;\nid;p\n1;0,5\n2;1 250,0\n",
        "Results,\n,\nid,p\n1,0.5\n,\n\n2,\"1,250\"\n",
        "Results\n\nid|p||\r1|5e-1||\r2|1250||\r",
        ",id,p\n0,1,0.5\n1,2,1250\n",
    ];
    for bytes in saved.iter().map(|text| text.as_bytes()).chain([utf16.as_slice()]) {
        let table = Table::read(bytes).unwrap();
        assert_eq!(table.column("id").unwrap().numbers(), Ok(vec![1.0, 2.0]), "{table:?}");
        assert_eq!(table.column("p").unwrap().numbers(), Ok(vec![0.5, 1250.0]), "{table:?}");
    }
}

#[test]
fn separators_inside_quoted_lines_do_not_win() {
    for line in ["| a | b |", "a\tb", "0 = no; 1 = yes"] {
        let row = format!("task,\"Columns:\n{line}\n{line}\n{line}\nEnd\"\n");
        assert_eq!(read(&format!("id,card\n{}", row.repeat(35))).column("card").unwrap().rows(), 35);
    }
}

#[test]
fn a_broken_or_doubtful_file_names_the_cause() {
    assert!(matches!(Table::read(&b" \n\n"[..]), Err(Error::Empty)));
    assert!(matches!(Table::read(&b"id,p\n1,\xe9\n"[..]), Err(Error::NotText(2))));
    assert!(matches!(Table::read(&b"id,p\n1,\"a\n2,b\n"[..]), Err(Error::OpenQuote(2))));
    assert!(matches!(Table::read(&b"id,p\n1,2\n3,4\n5,0,6\n"[..]), Err(Error::TooWide { line: 4, .. })));
    assert!(matches!(read("id,p,p\n1,2,3").column("p"), Err(Error::RepeatedColumn(_))));
    assert!(matches!(read("id;p\n1;1,234\n2;17").columns[1].numbers(), Err(NumberError::Ambiguous { row: 0, .. })));
    assert!(matches!(read("id;p\n1;0,5\n2;").columns[1].numbers(), Err(NumberError::NotANumber { row: 1, .. })));
}

#[test]
fn ids_must_pair_one_to_one() {
    for prefix in ["", "row"] {
        let ids = |ids: &[u8]| {
            read(&ids.iter().fold("id,x\n".to_owned(), |text, id| format!("{text}{prefix}{id},0\n"))).columns.remove(0)
        };
        let truth = ids(&[1, 2, 3]);
        let index = Index::new(&truth).unwrap();
        assert_eq!(index.join(&ids(&[3, 1, 2])), Ok(vec![1, 2, 0]));
        assert_eq!(index.join(&ids(&[1, 2, 2])), Err(JoinError::Repeated(format!("{prefix}2"))));
        assert_eq!(index.join(&ids(&[1, 2, 0])), Err(JoinError::Unknown(format!("{prefix}0"))));
        assert_eq!(index.join(&ids(&[2])), Err(JoinError::Missing { count: 2, first: format!("{prefix}1") }));
        assert!(Index::new(&ids(&[1, 1])).is_err());
    }
}

proptest! {
    #[test]
    fn what_is_written_reads_back(rows in vec(("[a-z0-9]{1,3}", "[a-я ,;|\t\"\n]{0,8}", "[a-z ,;|]{0,4}"), 1..20)) {
        let written = table::write(["id", "text", "note"], rows.iter().map(|row| [&row.0, &row.1, &row.2]));
        prop_assert_eq!(Table::read(written.as_slice()).unwrap().to_csv(), written);
    }

    #[test]
    fn any_text_gives_an_even_table_or_an_error(text in "[a1.,;\"\r\n \u{a0}\0-]{0,60}") {
        if let Ok(table) = Table::read(text.as_bytes()) {
            for column in &table.columns {
                prop_assert_eq!(column.numbers().map_or(column.rows(), |values| values.len()), table.rows());
            }
        }
    }
}

#[test]
fn a_fault_is_on_the_same_line_whatever_ends_the_lines() {
    for file in [&b"id,p\n1,a\n2,\xe9\n"[..], b"id,p\r\n1,a\r\n2,\xe9\r\n"] {
        assert!(matches!(Table::read(file), Err(Error::NotText(3))));
    }
}
