# Add --reuse with a finished 2dec run, which this differs from only at inference.
extends: 2dec
ascent: none
