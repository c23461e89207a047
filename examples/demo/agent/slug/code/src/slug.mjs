const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const slugOf = (number) => (number < 62 ? "" : slugOf(Math.floor(number / 62))) + DIGITS[number % 62];
