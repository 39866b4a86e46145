extends: statistical-15
salience: random
delete_until: count
