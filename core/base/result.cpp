#include <framewalk/result.h>

namespace fw {

std::string Diagnostic::text() const {
    std::string place = file;
    if (line > 0) {
        place += (place.empty() ? "" : ":") + std::to_string(line);
        if (column > 0) {
            place += ":" + std::to_string(column);
        }
    }
    return place.empty() ? message : place + ": " + message;
}

Diagnostic failure(std::string message, std::string file) {
    return {.file = std::move(file), .message = std::move(message)};
}

} // namespace fw
