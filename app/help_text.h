#pragma once

#include "app/command.h"

#include <span>

namespace fw {

using CommandList = std::span<const Command>;

[[nodiscard]] const Command* findCommand(CommandList commands, std::string_view name);
[[nodiscard]] std::string unknownCommandText(CommandList commands, std::string_view name);

/// `framewalk run SCENE --frames N [OPTION...]`
[[nodiscard]] std::string usageOf(const Command& command);
[[nodiscard]] std::string commandHelp(const Command& command);
[[nodiscard]] std::string programHelp(CommandList commands);

[[nodiscard]] std::string manualPage(CommandList commands);
[[nodiscard]] std::string bashCompletion(CommandList commands);
[[nodiscard]] std::string zshCompletion(CommandList commands);

} // namespace fw
