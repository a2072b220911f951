"""Format 1 spoke only English, so an upgraded store is not asked for its language."""

SQL = """
    INSERT INTO shelves SELECT 'preferences', 'language', 'en'
    FROM pragma_user_version WHERE user_version = 1;
"""
