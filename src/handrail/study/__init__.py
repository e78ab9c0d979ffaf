"""What all analyses share: the corpus, its coding, the variables' roles and the network."""
