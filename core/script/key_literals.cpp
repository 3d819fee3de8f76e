#include "core/script/key_literals.h"

#include "core/scene/keys.h"

namespace fw::lua {
namespace {

void checkKeyLiteral(const Tokens& tokens, std::size_t at, std::vector<KeyProblem>& problems) {
    const std::string_view text = tokens.text(at);
    const bool isPlainString = (text.starts_with('"') || text.starts_with('\'')) && text.find('\\') == text.npos;
    if (!isPlainString || tokens.text(at - 1) == ".." || tokens.text(at + 1) == "..") {
        return;
    }
    if (std::string reason = whyNoSuchKey(text.substr(1, text.size() - 2)); !reason.empty()) {
        problems.push_back({at, std::move(reason)});
    }
}

/// `at` is the name in `function onKey(self, key)`.
void checkKeyCallback(const Tokens& tokens, std::size_t at, std::vector<KeyProblem>& problems) {
    const std::string_view key = tokens.text(at + 4);
    const auto compares = [&](std::size_t index) { return tokens.text(index) == "==" || tokens.text(index) == "~="; };
    int depth = 1;
    for (at += 5; depth > 0 && at < tokens.size(); ++at) {
        const std::string_view word = tokens.text(at);
        depth += word == "function" || word == "if" || word == "do" ? 1 : (word == "end" ? -1 : 0);
        if (word != key || tokens.text(at - 1) == ".") {
            continue;
        }
        if (tokens.text(at + 1) == "=") {
            return; // From here on it may hold anything, such as `key:lower()`.
        }
        if (compares(at + 1)) {
            checkKeyLiteral(tokens, at + 2, problems);
        } else if (compares(at - 1) && tokens.text(at + 1) != ":" && tokens.text(at + 1) != "..") {
            checkKeyLiteral(tokens, at - 2, problems);
        }
    }
}

} // namespace

std::vector<KeyProblem> findUnknownKeys(const Tokens& tokens) {
    std::vector<KeyProblem> problems;
    for (const std::size_t at : tokens.usesOf("isKeyHeld")) {
        checkKeyLiteral(tokens, tokens.text(at + 1) == "(" ? at + 2 : at + 1, problems);
    }
    for (const std::string_view callback : {"onKey", "onKeyPress", "onKeyRelease"}) {
        for (const std::size_t at : tokens.usesOf(callback)) {
            if (tokens.text(at - 1) == "function" && tokens.text(at + 3) == ",") {
                checkKeyCallback(tokens, at, problems);
            }
        }
    }
    return problems;
}

} // namespace fw::lua
