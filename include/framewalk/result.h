#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace fw {

enum class Severity : std::uint8_t { Log, Warning, Error };

/// Something to tell the user about a file. Lines and columns count from 1; 0 means unknown.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file; ///< UTF-8, as the user named it.
    int line = 0;
    int column = 0;
    std::string message;

    /// `file:line:column: message`, less the parts that are unknown.
    [[nodiscard]] std::string text() const;
};

/// An error that has no place in a file.
[[nodiscard]] Diagnostic failure(std::string message, std::string file = {});

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(Diagnostic error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    [[nodiscard]] const Diagnostic& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Diagnostic> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Diagnostic error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    [[nodiscard]] const Diagnostic& error() const { return error_.value(); }

private:
    std::optional<Diagnostic> error_;
};

} // namespace fw
