interface Window {
  impasto?: import('../shared/bridge').Bridge<File>
}
