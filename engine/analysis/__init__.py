"""Questions over tables: from the words to a typed query, and from its result to an answer."""
