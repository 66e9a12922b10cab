from melon_proofs.cli import main

main()
