#include "serialization/import/name_pattern.h"

namespace fw {

namespace {

using LetterSet = std::bitset<256>;

unsigned char takeLetter(std::string_view& rest) {
    const auto letter = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    return letter;
}

bool takeIf(std::string_view& rest, char letter) {
    return rest.starts_with(letter) && takeLetter(rest) != 0;
}

LetterSet lettersBetween(unsigned first, unsigned last) {
    LetterSet letters;
    for (unsigned letter = first; letter <= last; ++letter) {
        letters.set(letter);
    }
    return letters;
}

/// One letter, or a class such as `\d`.
LetterSet takeSimple(std::string_view& rest) {
    const bool escaped = rest.size() > 1 && takeIf(rest, '\\');
    const unsigned char letter = takeLetter(rest);
    LetterSet letters;
    switch (escaped ? letter | 0x20U : 0U) {
    case 'd':
        letters = lettersBetween('0', '9');
        break;
    case 'w':
        letters = (lettersBetween('0', '9') | lettersBetween('a', 'z') | lettersBetween('A', 'Z')).set('_');
        break;
    case 's':
        letters = lettersBetween('\t', '\r').set(' ');
        break;
    default:
        return letters.set(letter);
    }
    return letter < 'a' ? ~letters : letters;
}

LetterSet takeBrackets(std::string_view& rest) {
    const bool inverted = takeIf(rest, '^');
    LetterSet letters;
    while (!rest.empty() && !takeIf(rest, ']')) {
        if (rest.size() > 2 && rest[0] != '\\' && rest[1] == '-' && rest[2] != ']') {
            letters |= lettersBetween(static_cast<unsigned char>(rest[0]), static_cast<unsigned char>(rest[2]));
            rest.remove_prefix(3);
        } else {
            letters |= takeSimple(rest);
        }
    }
    return inverted ? ~letters : letters;
}

} // namespace

NamePattern::NamePattern(std::string_view pattern) {
    fromStart_ = takeIf(pattern, '^');
    while (!pattern.empty() && pattern != "$") {
        Step step;
        if (takeIf(pattern, '.')) {
            step.letters.set();
        } else {
            step.letters = takeIf(pattern, '[') ? takeBrackets(pattern) : takeSimple(pattern);
        }
        if (takeIf(pattern, '*')) {
            step.optional = step.repeats = true;
        } else if (takeIf(pattern, '+')) {
            step.repeats = true;
        } else {
            step.optional = takeIf(pattern, '?');
        }
        steps_.push_back(step);
    }
    toEnd_ = !pattern.empty();
}

bool NamePattern::isFoundIn(std::string_view name) const {
    // Element n: the first n steps can match a text that ends here.
    std::vector<bool> reached(steps_.size() + 1);
    for (std::size_t at = 0;; ++at) {
        reached[0] = at == 0 || !fromStart_;
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            reached[step + 1] = reached[step + 1] || (reached[step] && steps_[step].optional);
        }
        if (at == name.size() || (reached.back() && !toEnd_)) {
            return reached.back();
        }
        for (std::size_t step = steps_.size(); step-- > 0;) {
            reached[step + 1] = steps_[step].letters[static_cast<unsigned char>(name[at])] &&
                                (reached[step] || (reached[step + 1] && steps_[step].repeats));
        }
    }
}

} // namespace fw
