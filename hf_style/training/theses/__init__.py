"""The methods of Rublack (2019) and Fatima (2021), and the reproduction of the first."""
