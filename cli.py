import sys

if __name__ == "__main__":
    # uv installs no bytecode, so where Python is told to keep none, every command would compile pandas again.
    sys.dont_write_bytecode = False

    from lexfield.commands import main

    main()
