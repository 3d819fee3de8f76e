#include "app/command.h"

#include "core/base/text.h"

#include <iostream>

namespace fw {

std::vector<std::string> Arguments::all(std::string_view option) const {
    const auto found = options.find(option);
    return found != options.end() ? found->second : std::vector<std::string>();
}

std::string Arguments::text(std::string_view option, std::string fallback) const {
    const std::vector<std::string> values = all(option);
    return values.empty() ? std::move(fallback) : std::string(values.back());
}

std::filesystem::path Arguments::path(std::string_view option) const {
    return pathFromUtf8(text(option));
}

std::int64_t Arguments::count(std::string_view option, std::int64_t fallback) const {
    return has(option) ? std::stoll(text(option)) : fallback;
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte < ' ' && letter != '\t') || byte == 0x7F) {
            constexpr std::string_view digits = "0123456789abcdef";
            shown += letter == '\n' ? "\\n" : std::string{'\\', 'x', digits[byte >> 4U], digits[byte & 0xFU]};
        } else {
            shown += letter;
        }
    }
    return shown;
}

std::string lineFor(Diagnostic diagnostic) {
    if (diagnostic.severity != Severity::Log) {
        diagnostic.message.insert(0, diagnostic.severity == Severity::Error ? "error: " : "warning: ");
    }
    if (diagnostic.file.empty()) {
        diagnostic.file = "framewalk";
    }
    return printable(diagnostic.text()) + '\n';
}

void report(const Diagnostic& diagnostic) {
    std::cerr << lineFor(diagnostic);
}

void report(const std::vector<Diagnostic>& diagnostics) {
    constexpr std::size_t few = 20;
    for (std::size_t index = 0; index < std::min(few, diagnostics.size()); ++index) {
        report(diagnostics[index]);
    }
    if (diagnostics.size() > few) {
        std::cerr << "framewalk: " << countText(diagnostics.size() - few) << " more are not shown\n";
    }
}

ExitCode fail(const Diagnostic& error, const std::string& file) {
    report(error.file.empty() && !file.empty() ? failure(error.message, file) : error);
    return ExitCode::BadInput;
}

ExitCode wrongUsage(const std::string& message) {
    std::cerr << "framewalk: " << printable(message) << "\nTry 'framewalk --help'.\n";
    return ExitCode::WrongUsage;
}

} // namespace fw
