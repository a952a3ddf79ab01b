"""What cells mean: missing values, numbers, dates, booleans and labels."""
