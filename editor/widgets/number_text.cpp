#include "editor/widgets/number_text.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace fw {
namespace {

/// Keeps 0.1 + 0.2 from reaching the file as 0.30000000000000004.
double withoutArithmeticNoise(double number) {
    return number == std::floor(number) ? number + 0.0 : QString::number(number, 'g', 12).toDouble();
}

class Expression {
public:
    explicit Expression(const QString& text) : text_(text.trimmed()) {}

    /// None if it is no expression. NaN if any step of it is not finite.
    [[nodiscard]] std::optional<double> evaluate() {
        const double result = sum(0);
        if (failed_ || at_ < text_.size()) {
            return std::nullopt;
        }
        return computed_ && std::isfinite(result) ? withoutArithmeticNoise(result) : result;
    }

private:
    bool take(char sign) {
        while (at_ < text_.size() && text_[at_].isSpace()) {
            ++at_;
        }
        const bool found = at_ < text_.size() && text_[at_] == QLatin1Char(sign);
        at_ += found ? 1 : 0;
        return found;
    }

    double step(double result) {
        computed_ = true;
        return std::isfinite(result) ? result : std::nan("");
    }

    double sum(int depth) {
        double result = product(depth);
        for (bool adds = take('+'); adds || take('-'); adds = take('+')) {
            result = step(adds ? result + product(depth) : result - product(depth));
        }
        return result;
    }

    double product(int depth) {
        double result = factor(depth);
        for (bool multiplies = take('*'); multiplies || take('/'); multiplies = take('*')) {
            result = step(multiplies ? result * factor(depth) : result / factor(depth));
        }
        return result;
    }

    double factor(int depth) {
        constexpr int deepest = 100;
        if (depth > deepest) {
            failed_ = true;
            return 0;
        }
        if (const bool negates = take('-'); negates || take('+')) {
            return negates ? 0 - factor(depth + 1) : factor(depth + 1);
        }
        if (!take('(')) {
            return number();
        }
        const double inner = sum(depth + 1);
        failed_ = failed_ || !take(')');
        return inner;
    }

    double number() {
        static const QRegularExpression digits(R"(\G([0-9]+([.,][0-9]+|\.)?|[.,][0-9]+)([eE][-+]?[0-9]+)?)");
        QString word = digits.match(text_, at_).captured();
        at_ += word.size();
        failed_ = failed_ || word.isEmpty();
        const double read = word.replace(',', '.').toDouble();
        return std::isfinite(read) ? read : std::nan("");
    }

    QString text_;
    qsizetype at_ = 0;
    bool failed_ = false;
    bool computed_ = false;
};

/// Empty unless it splits into that many expressions.
std::vector<double> listOfNumbers(const QString& text, std::size_t parts) {
    static const std::array separators{QRegularExpression(R"(,\s+|;)"), QRegularExpression(R"(,?\s+|;)"),
                                       QRegularExpression(",")};
    for (const QRegularExpression& separator : separators) {
        const QStringList words = text.split(separator, Qt::SkipEmptyParts);
        std::vector<double> numbers;
        for (const QString& word : words) {
            if (const auto number = Expression(word).evaluate()) {
                numbers.push_back(*number);
            }
        }
        if (numbers.size() == parts && std::ssize(numbers) == words.size()) {
            return numbers;
        }
    }
    return {};
}

/// A list comes first, since `1 -2 -3` is also an expression.
std::vector<double> numbersInText(const QString& text, std::size_t parts) {
    std::vector<double> numbers = parts > 1 ? listOfNumbers(text, parts) : std::vector<double>();
    if (numbers.empty() && parts > 1 && text.startsWith('(') && text.endsWith(')')) {
        numbers = listOfNumbers(text.mid(1, text.size() - 2).trimmed(), parts);
    }
    const auto single = numbers.empty() ? Expression(text).evaluate() : std::nullopt;
    return single ? std::vector{*single} : numbers;
}

QString withPlainSigns(QString text) {
    constexpr std::u16string_view typed = u"\u2212\u00d7\u00f7[]{}";
    constexpr std::u16string_view plain = u"-*/()()";
    for (std::size_t index = 0; index < typed.size(); ++index) {
        text.replace(typed[index], plain[index]);
    }
    return text.trimmed();
}

} // namespace

double NumberEdit::applyTo(double old, std::size_t index) const {
    const double number = numbers.at(index);
    if (operation == Operation::Set) {
        return number;
    }
    const double result =
        operation == Operation::Add ? old + number : (operation == Operation::Multiply ? old * number : old / number);
    return std::isfinite(result) ? withoutArithmeticNoise(result) : result;
}

Result<NumberEdit> parseNumberEdit(const QString& text, std::size_t parts) {
    using enum NumberEdit::Operation;
    const QString plain = withPlainSigns(text);
    const qsizetype sign = plain.size() > 1 && plain[1] == '=' ? QStringView(u"+-*/").indexOf(plain[0]) : -1;
    NumberEdit edit{.operation = std::array{Set, Add, Add, Multiply, Divide}.at(static_cast<std::size_t>(sign + 1)),
                    .numbers = numbersInText(plain.mid(sign < 0 ? 0 : 2).trimmed(), parts)};
    if (edit.numbers.empty()) {
        return failure("is not a number, nor an expression such as (3+4)/2 or +=1");
    }
    for (double& number : edit.numbers) {
        if (!std::isfinite(number) || (edit.operation == Divide && number == 0)) {
            return failure("gives no finite number");
        }
        number = plain.startsWith("-=") ? -number : number;
    }
    return edit;
}

QString shownNumber(double number) {
    const bool whole = number == std::floor(number) && std::abs(number) < 1e16;
    return whole ? QString::number(number + 0.0, 'f', 0) : QString::number(number, 'g', 7);
}

} // namespace fw
