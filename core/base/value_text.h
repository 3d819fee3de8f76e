#pragma once

#include <framewalk/value.h>

#include <functional>

namespace fw {

/// People get rounded numbers. What is written to a file, or compared, gets exact ones.
enum class Digits : std::uint8_t { Rounded, Exact };

/// `Rounded` leaves out the noise of float arithmetic: 7.9000006 is `7.9`, and -4.371139e-08 is `0`. It keeps about six
/// digits, and at least the hundredths. Whole numbers of up to 64 bits stay exact.
[[nodiscard]] std::string numberText(double number, Digits digits);

/// On one line, as a user would write it: `3`, `"open"`, `(0, 1, 0)`, `{hp = 3}`.
[[nodiscard]] std::string valueText(const Value& value, Digits digits = Digits::Rounded);
/// With `nameOf(id)` for each object in it.
[[nodiscard]] std::string valueText(const Value& value, const std::function<std::string(const ObjectId&)>& nameOf,
                                    Digits digits = Digits::Rounded);

[[nodiscard]] std::vector<std::string> callbackNames(CallbackSet callbacks);

} // namespace fw
