#pragma once

#include <functional>

class QAction;
class QMenuBar;

namespace fw {

/// Opens a popup that finds any command of the menus by a few typed words, and runs it. If the user chooses a disabled
/// one, it goes to `refused`.
void showCommandPalette(QMenuBar& menus, std::function<void(const QAction&)> refused);

} // namespace fw
