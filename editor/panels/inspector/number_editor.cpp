#include "core/base/value_text.h"
#include "editor/model/base/qt_text.h"
#include "editor/panels/inspector/value_editor.h"
#include "editor/widgets/number_field.h"
#include "editor/widgets/number_text.h"

#include <QLabel>
#include <cmath>

namespace fw {
namespace {

/// Null if the value holds no numbers.
template <class Held>
auto* numbersIn(Held& value) {
    auto* vector = value.template as<DVec3>();
    auto* rect = value.template as<DVec4>();
    return vector != nullptr ? &vector->x : (rect != nullptr ? &rect->x : value.template as<double>());
}

/// 0 unless the text is one integer.
Value typedInteger(QString text) {
    return static_cast<std::int64_t>(text.replace(QChar(0x2212), '-').toLongLong());
}

/// Steps a large integer without going through a double, which would round it.
std::int64_t nudgedInteger(std::int64_t integer, double steps) {
    using Limits = std::numeric_limits<std::int64_t>;
    const auto size = static_cast<std::int64_t>(std::ceil(std::abs(steps)));
    return steps > 0 ? std::min(integer, Limits::max() - size) + size : std::max(integer, Limits::min() + size) - size;
}

/// A number, a vector or a rectangle.
class NumberEditor final : public ValueEditor {
public:
    explicit NumberEditor(Setup setup) : ValueEditor(std::move(setup)) {
        const PropertyKind kind = spec().info.kind;
        const QString letters = kind == PropertyKind::Vector ? "XYZ" : (kind == PropertyKind::Rect ? "XYWH" : "");
        const std::array colors{&ThemeColors::axisX, &ThemeColors::axisY, &ThemeColors::axisZ};
        if (letters.isEmpty()) {
            addField({})->setSuffix(toQString(spec().info.unit));
        }
        for (const QChar letter : letters) {
            const ThemeColor color = kind == PropertyKind::Vector ? colors.at(fields_.size()) : &ThemeColors::dimText;
            addField(letter)->setPrefix(letter, color);
        }
    }

    void display(const ShownValue& shown) override {
        const double* numbers = shown.value.data.index() == zero().data.index() ? numbersIn(shown.value) : nullptr;
        const auto integer = shown.value.largeInteger();
        const QString unset = fields_.size() == 1 ? spec().whenEmpty : QString();
        for (std::size_t part = 0; part < fields_.size(); ++part) {
            const bool mixed = shown.isMixed(static_cast<int>(part));
            fields_[part]->setPlaceholderText(mixed ? mixedText() : unset);
            if (mixed || numbers == nullptr) {
                fields_[part]->display({});
            } else if (integer) {
                fields_[part]->display(QString::number(*integer));
            } else {
                fields_[part]->display(shown.running ? toQString(numberText(numbers[part], Digits::Rounded))
                                                     : shownNumber(numbers[part]));
            }
        }
    }

    void adoptLabel(QLabel& label) override {
        if (fields_.size() == 1) {
            fields_.front()->addHandle(label);
        }
    }

private:
    NumberField* addField(const QString& letter) {
        const std::size_t part = fields_.size();
        fields_.push_back(
            new NumberField(context().theme, {.typed = [this, part](const QString& text) { take(part, text); },
                                              .nudged = [this, part](double steps) { nudge(part, steps); },
                                              .scrubbed = [this](Gesture gesture) { follow(gesture); }}));
        add(fields_.back(), 1, letter);
        return fields_.back();
    }

    [[nodiscard]] Value zero() const {
        return fields_.size() == 1 ? Value(0) : (fields_.size() == 3 ? Value(DVec3(0)) : Value(DVec4(0)));
    }

    [[nodiscard]] double* numbersToEdit(Value& value) const {
        if (value.data.index() != zero().data.index()) {
            value = spec().firstValue.empty() ? zero() : spec().firstValue;
        } else if (value.largeInteger()) {
            value = heldOr<double>(value);
        }
        return numbersIn(value);
    }

    void apply(const NumberEdit& typed, std::size_t part, Value& value) const {
        constexpr double largestExact = 9e15;
        const double first = typed.numbers.front();
        if (const auto integer = value.largeInteger(); integer && typed.operation == NumberEdit::Operation::Add &&
                                                       first == std::floor(first) && std::abs(first) < largestExact) {
            value = nudgedInteger(*integer, first);
            return;
        }
        double* numbers = numbersToEdit(value) + (typed.numbers.size() == 1 ? part : 0);
        for (std::size_t index = 0; index < typed.numbers.size(); ++index) {
            numbers[index] = typed.applyTo(numbers[index], index);
        }
    }

    void take(std::size_t part, const QString& text) {
        if (text.trimmed().isEmpty()) {
            if (!spec().whenEmpty.isEmpty()) {
                set({});
            }
        } else if (const Value integer = typedInteger(text); fields_.size() == 1 && integer.largeInteger()) {
            set(integer);
        } else if (const auto typed = parseNumberEdit(text, fields_.size())) {
            edit([&](Value& value) { apply(*typed, part, value); });
        } else {
            refuse(tr("%1: “%2” %3.").arg(spec().title(), text.left(80), toQString(typed.error().message)));
        }
    }

    [[nodiscard]] double stepSize() const {
        const PropertyInfo& info = spec().info;
        if (info.kind == PropertyKind::Integer || info.unit.starts_with("°")) {
            return 1;
        }
        return info.max - info.min <= 2 ? 0.01 : 0.05;
    }

    void nudge(std::size_t part, double steps) {
        const PropertyInfo& info = spec().info;
        const bool whole = info.kind == PropertyKind::Integer;
        const double amount = whole ? std::copysign(std::ceil(std::abs(steps)), steps) : steps * stepSize();
        edit([&](Value& value) {
            if (const auto integer = value.largeInteger()) {
                value = nudgedInteger(*integer, steps);
                return;
            }
            constexpr double grain = 1e6; // Keeps 0.1 + 0.2 from reaching the file as 0.30000000000000004.
            double& number = numbersToEdit(value)[part];
            number = std::clamp(std::round((number + amount) * grain) / grain + 0.0, info.min, info.max);
        });
    }

    std::vector<NumberField*> fields_;
};

} // namespace

ValueEditor* makeNumberEditor(ValueEditor::Setup setup) {
    return new NumberEditor(std::move(setup));
}

} // namespace fw
