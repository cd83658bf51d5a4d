"""A message in, a reply out: `commands` act, `views` word the answer, `conversation` leads."""
