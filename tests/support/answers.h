#pragma once

#include "core/debug/why/why.h"

namespace fw::test {

/// Without its links.
[[nodiscard]] inline std::string plainTextOf(const Answer& answer) {
    std::string whole;
    for (const Phrase& phrase : answer.phrases) {
        whole += phrase.text;
    }
    return whole;
}

} // namespace fw::test
