"""Room for deep calls.

CPython keeps its frames in chunks of 16 kB, and gives a chunk back to the system as soon as it is empty. Nested
templates cross that edge thousands of times a page, which is a quarter of what the page costs.
"""


def roomy(function, *arguments):
    """Its own frame is just over a power of two, so the chunk that holds it has about a megabyte to spare."""
    return function(*arguments)


roomy.__code__ = roomy.__code__.replace(co_stacksize=2**17)
