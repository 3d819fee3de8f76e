#pragma once

#include <clocale>
#include <string>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace fw {

/// While it lives, this thread has the "C" locale, whatever the program has set. Other threads keep theirs.
///
/// For libraries that take the decimal mark, the case of letters or the order of strings from the C library.
class CLocaleScope {
public:
    CLocaleScope(const CLocaleScope&) = delete;
    CLocaleScope& operator=(const CLocaleScope&) = delete;

#ifdef _WIN32
    CLocaleScope() {
        std::setlocale(LC_ALL, "C");
    }
    ~CLocaleScope() {
        std::setlocale(LC_ALL, previous_.c_str());
        _configthreadlocale(previousMode_);
    }

private:
    int previousMode_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    std::string previous_ = std::setlocale(LC_ALL, nullptr);
#else
    CLocaleScope() {
        static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
        previous_ = uselocale(plain);
    }
    ~CLocaleScope() {
        uselocale(previous_);
    }

private:
    locale_t previous_;
#endif
};

} // namespace fw
