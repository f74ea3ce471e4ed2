"""What is known of a secret, and the rules of inference. Nothing here lists the codes."""
