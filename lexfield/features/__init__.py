"""A folder for each subject, with its commands and their results. No feature imports another."""
