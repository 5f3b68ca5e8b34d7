"""PyInstaller finds only code by itself, so this hook adds the schemas and the catalogues."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("badam_satti", includes=["schemas/*.json", "catalogues/*.mo"])
