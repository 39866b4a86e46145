extends: plain
attention: true
