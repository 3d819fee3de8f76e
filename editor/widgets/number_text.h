#pragma once

#include <framewalk/result.h>

#include <QString>
#include <vector>

namespace fw {

/// What was typed into a number's field: new values, or after `+=`, `-=`, `*=` or `/=`, what to do to the old ones.
struct NumberEdit {
    enum class Operation : std::uint8_t { Set, Add, Multiply, Divide };

    Operation operation = Operation::Set;
    std::vector<double> numbers{}; ///< One, or one for each part of the value. All are finite.

    [[nodiscard]] double applyTo(double old, std::size_t index) const;
};

/// Takes one expression of numbers, `+ - * /` and brackets, or a list of `parts` of them, such as `90, 90, 90`. A lone
/// comma between digits is a decimal mark. The error is a clause that follows the text: `is not a number`.
[[nodiscard]] Result<NumberEdit> parseNumberEdit(const QString& text, std::size_t parts = 1);

/// To seven digits, which is all that a running world keeps.
[[nodiscard]] QString shownNumber(double number);

} // namespace fw
