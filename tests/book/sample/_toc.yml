format: jb-book
root: book/index
parts:
  - caption: Part I. Squares
    numbered: 1
    chapters:
      - file: book/sample/first
  - caption: Part II. Means
    numbered: 1
    chapters:
      - file: book/sample/second
  - caption: Reference
    chapters:
      - file: book/reference/tables
      - file: book/reference/bibliography
