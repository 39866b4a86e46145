"""Train and score every preset of Rublack (2019), and set the results beside the thesis's."""
