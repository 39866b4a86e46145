extends: 2dec
schedule: simultaneous
