extends: statistical-15
salience: sal2
delete_until: count
classifier_size: 73
classifier_steps: 6000
