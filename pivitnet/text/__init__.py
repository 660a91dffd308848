"""Every sentence and label of the front ends, in a module for each topic.

Each is a whole `Phrase`, which a viewer's `Language` says at the last moment. Other code may set
phrases side by side, but never builds a sentence out of pieces, and never compares what they say.
"""
