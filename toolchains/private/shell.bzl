"""For the scripts that rules write."""

def quote(word):
    return "'%s'" % word.replace("'", "'\\''")
