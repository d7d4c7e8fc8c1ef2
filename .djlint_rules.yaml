- rule:
    name: T160
    message: Keep a line to 160 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{161,}$
