test('docs', python, args: ['-B', files('pages.py')], env: {'WAKEN': waken.full_path()}, depends: waken, suite: 'long', timeout: 300)
