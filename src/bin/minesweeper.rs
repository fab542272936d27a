fn main() -> std::process::ExitCode {
    minegrade::minesweeper()
}
