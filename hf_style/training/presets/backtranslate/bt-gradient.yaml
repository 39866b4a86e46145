extends: bt-statistical-15
teacher_preset: gradient
