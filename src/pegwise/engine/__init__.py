"""The C++ extension in Python's terms. Nothing else imports it."""
