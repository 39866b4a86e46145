extends: 1dec
bottleneck: none
