// Words and documents had a label for each space. They get one label for all spaces, and their space's key.
MATCH (node:<old>) WHERE NOT node:<new>
CALL (node) {
  SET node:<new>, node.lexfield_key = $key
} IN TRANSACTIONS OF 5000 ROWS
