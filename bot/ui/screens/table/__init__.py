"""`/table`: each person's private page, and the pages that it leads to."""
