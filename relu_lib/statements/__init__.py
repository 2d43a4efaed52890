"""Each result of the book, stated once: its chapter proves it and later chapters use it.

`functions` has the words of Part I and `neuron` those of Parts II and III. The other modules
hold the statements.
"""
