extends: statistical-15
salience_threshold: 7
